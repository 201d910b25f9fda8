type: object
required: [id, location_id, location_title, topic_type, summary, state, event, offer, call_to_action, media_urls, batch_id, scheduled_time, create_time]
properties:
  id: {type: integer, description: {ja: 投稿 ID, en: Post id}}
  location_id: {$ref: location_id}
  location_title: {$ref: location_title}
  topic_type: {$ref: post_topic, nullable: true, description: {ja: 投稿の種類。未設定なら null, en: Kind; null if not set}}
  summary: {type: string, nullable: true, description: {ja: 本文。なければ null, en: Text; null if it has none}}
  state: {$ref: post_state, nullable: true, description: {ja: Google での状態。LIVE と RECURRING が公開中。受理後に REJECTED になることもあります。不明なら null, en: State on Google; LIVE and RECURRING are public; an accepted post can still become REJECTED; null if unknown}}
  event:
    type: object
    nullable: true
    description: {ja: タイトルと期間。STANDARD と ALERT では null, en: Title and dates; null if STANDARD or ALERT}
    required: [title, start_time, end_time]
    properties:
      title: {type: string, nullable: true, description: {ja: タイトル, en: Title}}
      start_time: {type: string, format: date-time, nullable: true, description: {ja: 開始日時, en: Start}}
      end_time: {type: string, format: date-time, nullable: true, description: {ja: 終了日時, en: End}}
  offer:
    type: object
    nullable: true
    description: {ja: 特典の内容。設定した項目のみ, en: The offer's details; only those that were set}
    properties:
      coupon_code: {type: string, description: {ja: クーポンコード, en: Coupon code}}
      redeem_online_url: {type: string, description: {ja: 特典のリンク, en: Link to redeem it}}
      terms_conditions: {type: string, description: {ja: 利用条件, en: Terms}}
  call_to_action:
    type: object
    nullable: true
    description: {ja: ボタン, en: Button}
    required: [action_type]
    properties:
      action_type: {$ref: action_type, enum: [BOOK, ORDER, SHOP, LEARN_MORE, SIGN_UP, GET_OFFER, CALL], nullable: true}
      url: {type: string, description: {ja: リンク先。CALL では省略, en: Its link; absent for CALL}}
  media_urls: {type: array, items: {type: string}, description: {ja: 写真の URL, en: Photo URLs}}
  batch_id: {type: string, nullable: true, description: {ja: この投稿を作成したバッチ。他の方法で作成した場合は null, en: The batch that created it; null if made another way}}
  scheduled_time: {type: string, format: date-time, nullable: true, description: {ja: 予約した公開日時, en: When it was scheduled to appear}}
  create_time: {type: string, format: date-time, description: {ja: 作成日時, en: When it was created}}
  user_id: {$ref: row_user_id, phase: 5}
