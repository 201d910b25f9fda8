name: loan.create
phase: 2
effect: write_async
scopes: [library:loans:write]
title: {ja: 貸出, en: Lend books}
does: {ja: 本を貸し出します。, en: Lends books., vi: Cho mượn sách.}
use_when: {ja: 本を借りるときに使います。, en: Use to borrow.}
backend: POST /loans
write:
  creates: true
  destructive: false
  public: true
  confirm:
    counter: loans
    from: 5
    targets: {kind: book, at: "loans[].book_id"}
    always_when: [{field: delivery, in: [post]}]
rules:
  - requires_when: {when: {field: delivery, in: [post]}, fields: [address]}
input:
  type: object
  required: [loans]
  properties:
    loans:
      type: array
      maxItems: 10
      unique_by: book_id
      description: {ja: 借りる本, en: What to borrow}
      items:
        type: object
        required: [book_id]
        properties:
          book_id: {$ref: book_id}
          weeks: {type: integer, minimum: 1, maximum: 4, default: 2, description: {ja: 週数, en: Weeks}}
    delivery: {type: string, enum: [desk, post], default: desk, description: {ja: 受取方法, en: Delivery}}
    address: {type: string, max_bytes: 30, personal: true, description: {ja: 住所, en: Address}}
    open: {type: string, format: clock, description: {ja: 受取の開始, en: Pick up from}}
    close: {type: string, format: clock, overnight_after: open, description: {ja: 受取の終了, en: Pick up by}}
output:
  type: object
  required: [count]
  properties:
    count: {type: integer, minimum: 0, description: {ja: 冊数, en: Books lent}}
errors: [NOT_FOUND, ON_LOAN]
examples:
  - title: {ja: 郵送, en: By post}
    input: {loans: [{book_id: 1}, {book_id: 2, weeks: 1}], delivery: post, address: 東京都}
    output: {count: 2}
