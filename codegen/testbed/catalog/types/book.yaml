type: object
required: [id, type, self, lent_until]
properties:
  id: {$ref: book_id}
  type: {$ref: book_type}
  self: {type: string, format: uri, description: {ja: この本の URL, en: The book's own URL}}
  lent_until: {type: string, format: date, nullable: true, description: {ja: 返却日, en: Due date}}
  blurb: {type: string, untrusted: true, description: {ja: 紹介文, en: Blurb}}
  tags: {type: array, items: {type: string}, description: {ja: タグ, en: Tags}}
