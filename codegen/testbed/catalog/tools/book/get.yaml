# Its names and words are awkward on purpose, for Rust, JSON, HTML and Markdown.
name: book.get
phase: 1
effect: read
scopes: [library:books:read]
title: {ja: '「本」の "詳細"', en: 'A "book" & <b>its</b> details'}
does:
  ja: '本を返します {波括弧} </script><script>alert(1)</script>'
  en: 'Returns a "book" {braces} }} \n r#"raw"# */ | </script><script>alert(1)</script>'
  vi: Trả về một cuốn sách </script>
use_when:
  ja: 1 冊を調べるときに使います。
  en: |
    Use for one book.
    It's `safe`.
backend: GET /books/{self}
limits: {large_with: async}
input:
  type: object
  required: [self]
  properties:
    self: {$ref: book_id}
    async: {type: boolean, description: {ja: 原データを含める, en: 'Include the "raw" record </textarea>'}}
    language: {type: string, enum: [日本語, 1st, "</textarea>"], description: {ja: 言語, en: Language}}
answer: {$ref: book}
output:
  type: object
  required: [book, anything]
  properties:
    book: {$ref: book, description: {ja: 本, en: The book}}
    book_type: {type: string, enum: [lent, shelved], nullable: true, description: {ja: 状態, en: State}}
    seenAt: {type: string, format: date-time, description: {ja: 確認した日時, en: When it was last seen}}
    raw: {type: object, opaque: true, description: {ja: 原データ, en: The raw record}}
    anything: {opaque: true, description: {ja: 任意の値, en: Any value}}
    nothing: {type: object, description: {ja: 空, en: Empty}}
    scores: {type: array, items: {type: number, nullable: true}, description: {ja: 評点, en: Scores}}
errors: [NOT_FOUND]
examples:
  - title: {ja: 1 冊, en: One book}
    input: {self: 1, language: "</textarea>"}
    output:
      book: {id: 1, type: self, self: "https://library.example/1", lent_until: 2026-05-01, tags: []}
      book_type: lent
      seenAt: 2026-04-30T10:00:00+09:00
      raw: {}
      anything: null
      scores: [4.5, null]
