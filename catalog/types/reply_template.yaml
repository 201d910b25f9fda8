type: object
required: [id, name, body, min_rating, max_rating]
properties:
  id: {type: integer, description: {ja: テンプレート ID, en: Template id}}
  name: {type: string, description: {ja: 名前, en: Name}}
  body: {type: string, description: {ja: 返信の本文, en: Reply text}}
  min_rating: {$ref: rating, nullable: true, description: {ja: 対象とする星の数の下限。null は制限なし, en: Fewest stars it suits; null for no bound}}
  max_rating: {$ref: rating, nullable: true, description: {ja: 対象とする星の数の上限。null は制限なし, en: Most stars it suits; null for no bound}}
