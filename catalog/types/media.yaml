type: object
required: [id, media_format, category, url, description, source, create_time]
properties:
  id: {type: integer, description: {ja: メディア ID, en: Media id}}
  media_format: {$ref: media_format, nullable: true}
  category: {$ref: media_category, nullable: true, description: {ja: カテゴリ。お客様の写真や料金表の写真など、ない場合は null, en: Category; null if it has none as with a customer's or a price list's photo}}
  url: {type: string, description: {ja: 表示用の URL, en: Where to see it}}
  description: {type: string, nullable: true, untrusted: true, description: {ja: 説明。お客様が書いた場合があります, en: Its caption; a customer may have written it}}
  source: {type: string, enum: [owner, customer], description: {ja: 投稿者。削除できるのは owner のみ, en: Who added it; only the owner's can be deleted}}
  create_time: {type: string, format: date-time, description: {ja: 追加日時, en: When it was added}}
