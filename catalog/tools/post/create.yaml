name: post.create
phase: 2
effect: write_async
scopes: [mappy:posts:write]
title: {ja: 投稿の作成, en: Create a post}
does:
  ja: 店舗に投稿を公開・予約します。
  en: Publishes or schedules a post in stores.
  vi: Đăng hoặc lên lịch một bài viết cho các cửa hàng.
use_when:
  ja: お知らせやクーポンに使います。
  en: Use for news, events and coupons.
backend: POST /posts
write:
  creates: true
  destructive: false
  public: true
  confirm: {counter: posts, from: 5, targets: {kind: location, at: location_ids}}
input:
  type: object
  required: [location_ids, post]
  properties:
    location_ids: {$ref: location_ids}
    post:
      type: object
      description: {ja: 投稿の内容, en: Content}
      required: [summary]
      rules:
        - requires_when: {when: {field: topic_type, in: [EVENT, OFFER]}, fields: [event]}
        - forbids_when: {when: {field: topic_type, in: [STANDARD]}, fields: [event, offer]}
        - forbids_when: {when: {field: topic_type, in: [EVENT]}, fields: [offer]}
        - forbids_when: {when: {field: topic_type, in: [OFFER]}, fields: [call_to_action]}
        - warn_when:
            # Ten or eleven digits from a leading 0, or +81, in either width and with any usual separators.
            when: {field: summary, matches: '(?:^|[^0-9０-９/-])(?:[0０]|[+＋]81)(?:[-‐－−ー ()（）]{0,2}[0-9０-９]){9,10}(?:$|[^0-9０-９])'}
            message:
              ja: 本文に電話番号があると、Google に不承認とされることがあります。代わりに CALL ボタンをお使いください。
              en: Google may reject a post with a phone number in its text. Use the CALL button instead.
      properties:
        summary: {type: string, minLength: 1, maxLength: 1500, description: {ja: 本文, en: Text; no phone numbers}}
        topic_type: {$ref: topic_type, default: STANDARD}
        event:
          type: object
          description: {ja: タイトルと期間（店舗の現地時刻）, en: Title and local dates}
          required: [title, start_time, end_time]
          rules:
            - ordered: [start_time, end_time]
          properties:
            title: {type: string, minLength: 1, maxLength: 58, single_line: true, description: {ja: タイトル, en: Title}}
            start_time: {$ref: start_time}
            end_time: {$ref: end_time}
        offer:
          type: object
          description: {ja: 特典の内容, en: Coupon}
          properties:
            coupon_code: {type: string, single_line: true, description: {ja: クーポンコード, en: Code}}
            redeem_online_url: {$ref: link}
            terms_conditions: {type: string, description: {ja: 利用条件, en: Terms}}
        call_to_action:
          type: object
          description: {ja: ボタン, en: Button}
          required: [action_type]
          rules:
            - forbids_when: {when: {field: action_type, in: [CALL]}, fields: [url]}
            - requires_when: {when: {field: action_type, in: [BOOK, ORDER, SHOP, LEARN_MORE, SIGN_UP]}, fields: [url]}
          properties:
            action_type: {$ref: action_type}
            url: {$ref: link}
        media_urls: {type: array, items: {$ref: media_url}, description: {ja: 写真の公開 URL, en: Photos}}
        scheduled_time: {type: string, format: date-time, narrows: true, description: {ja: 公開する未来の日時。省略時はすぐに公開, en: Future time to publish; default now}}
output: {$ref: batch}
errors: [FORBIDDEN_LOCATION, NOT_FOUND]
examples:
  - title: {ja: 予約ボタン付きのお知らせ, en: News with a booking button}
    input:
      location_ids: [1, 2]
      post:
        summary: 春の新メニューのご予約を承っております。
        call_to_action: {action_type: BOOK, url: "https://salon.example.com/book"}
        media_urls: ["https://salon.example.com/images/spring.jpg"]
    output: {batch_id: 01JGXZ5V8K3M4N6P7Q8R9S0T1V, status: queued, queued_at: "2026-12-25T10:00:00+09:00", target_count: 2, estimated_completion_seconds: 10}
  - title: {ja: クーポンを予約投稿する, en: Schedule a coupon}
    input:
      location_ids: [1]
      post:
        topic_type: OFFER
        summary: 期間中、カットとカラーのセットが20%オフになります。
        event: {title: 春のクーポン, start_time: "2035-03-01T00:00:00+09:00", end_time: "2035-03-31T23:59:59+09:00"}
        offer: {coupon_code: SPRING20, redeem_online_url: "https://salon.example.com/coupon", terms_conditions: お一人様1回限り}
        scheduled_time: "2035-02-25T09:00:00+09:00"
    output: {batch_id: 01JGXZ6A2B3C4D5E6F7G8H9J0K, status: queued, queued_at: "2026-12-25T10:05:00+09:00", target_count: 1, estimated_completion_seconds: 5}
