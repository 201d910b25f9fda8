# A lending library. The generator's tests use it, so that the generator cannot come to depend on Mappy.
format: 1
name: library
title: {ja: 図書館, en: Library}
instructions: {ja: 蔵書を探し、貸し出します。, en: Finds and lends books.}
backend_prefix: /api/tools
php_namespace: Library\Tools
common:
  user_id: {type: integer, minimum: 1, description: {ja: 利用者, en: Reader}}
  cursor: {type: string, description: {ja: 続きの位置, en: Where to go on}}
  limit: {type: integer, minimum: 1, maximum: 20, default: 10, description: {ja: 件数, en: Page size}}
  dry_run: {type: boolean, description: {ja: 確認のみ, en: Preview only}}
  idempotency_key: {type: string, description: {ja: 再送用のキー, en: Key for retries}}
  confirm_token: {type: string, description: {ja: 承認済みのトークン, en: Approved token}}
meta:
  type: object
  required: [request_id]
  properties:
    request_id: {type: string, description: {ja: 呼び出しの ID, en: The call's id}}
    next_cursor: {type: string, nullable: true, description: {ja: 次のページ, en: The next page}}
    replayed: {type: boolean, description: {ja: 以前の結果, en: An earlier result}}
preview:
  type: object
  required: [would_execute]
  properties:
    would_execute: {type: boolean, description: {ja: 実行できるか, en: Whether it can run}}
    confirm_token: {type: string, description: {ja: 承認用のトークン, en: The token to approve}}
counters: [loans]
