# Name, address and category are left out on purpose: changing one can make Google verify the store again.
name: location.update
phase: 2
effect: write_sync
scopes: [mappy:location:write]
title: {ja: 店舗情報の変更, en: Update a store}
does:
  ja: 店舗の連絡先・説明・営業時間を変更します。
  en: Changes a store's contacts, description or hours.
  vi: Thay đổi thông tin liên hệ, mô tả hoặc giờ mở cửa của một cửa hàng.
use_when:
  ja: 店名・住所以外の修正に使います。
  en: Not for name, address or category.
backend: POST /locations/{location_id}/update
write:
  creates: false
  destructive: true
  public: true
  confirm:
    counter: listings
    from: 5
    targets: {kind: location, at: location_id}
    always_when:
      - {field: changes.phone_numbers}
      - {field: changes.website_uri}
      - {field: changes.clear, in: [phone_numbers, website_uri]}
input:
  type: object
  required: [location_id, changes]
  properties:
    location_id: {$ref: location_id}
    changes:
      type: object
      minProperties: 1
      description: {ja: 変更する項目。省略した項目はそのまま残ります, en: What to change; absent fields stay}
      rules:
        - forbids_when: {when: {field: clear, in: [phone_numbers]}, fields: [phone_numbers]}
        - forbids_when: {when: {field: clear, in: [website_uri]}, fields: [website_uri]}
        - forbids_when: {when: {field: clear, in: [description]}, fields: [description]}
        - forbids_when: {when: {field: clear, in: [regular_hours]}, fields: [regular_hours]}
      properties:
        phone_numbers:
          type: array
          minItems: 1
          maxItems: 3
          items: {type: string, phone: JP, pattern: "^[+(0][0-9 ()-]{5,19}$"}
          description: {ja: すべての電話番号。メインが先頭, en: Every number; main first}
        website_uri: {$ref: link, description: {ja: ウェブサイト, en: Website}}
        description: {type: string, minLength: 1, maxLength: 750, description: {ja: 説明文, en: Business description}}
        regular_hours:
          type: object
          description: {ja: 通常の営業時間。1 週間分をすべて置き換えます, en: Replaces the week}
          required: [periods]
          properties:
            periods:
              type: array
              minItems: 1
              disjoint_by: day
              description: {ja: 営業時間帯。記載のない曜日は定休日, en: Open spans; a day without one is closed}
              items:
                type: object
                required: [day, open, close]
                properties:
                  day: {$ref: weekday}
                  open: {$ref: opening_time}
                  close: {$ref: closing_time}
        special_hours_set:
          type: array
          minItems: 1
          maxItems: 100
          unique_by: date
          disjoint_by: date
          description: {ja: 追加・変更する特別営業日。他の日付は残ります, en: Holidays to set; others stay}
          items:
            type: object
            required: [date]
            rules:
              - exactly_one: [closed, open]
              - exactly_one: [closed, close]
            properties:
              date: {type: string, format: date, description: {ja: 日付, en: Day}}
              closed: {type: boolean, description: {ja: 終日休業, en: Closed all day}}
              open: {$ref: opening_time}
              close: {$ref: holiday_closing_time}
        special_hours_remove:
          type: array
          minItems: 1
          maxItems: 100
          items: {type: string, format: date}
          description: {ja: 通常営業に戻す日付。special_hours_set と同じ日付は指定できません, en: Days back to normal}
        clear:
          type: array
          minItems: 1
          items: {type: string, enum: [phone_numbers, website_uri, description, regular_hours]}
          description: {ja: 空にする項目, en: Fields to empty}
output:
  type: object
  required: [location_id, location_title, changes, pending_review]
  properties:
    location_id: {$ref: location_id}
    location_title: {$ref: location_title}
    changes:
      type: array
      description: {ja: 値が変わった項目。形式は location_get と同じで、special_hours は変更した日付のみ, en: Fields whose value changed; shaped as in location_get; special_hours has only the dates touched}
      items:
        type: object
        required: [field, before, after]
        properties:
          field: {type: string, enum: [phone_numbers, website_uri, description, regular_hours, special_hours], description: {ja: 項目, en: Field}}
          before: {opaque: true, description: {ja: 変更前, en: Before}}
          after: {opaque: true, description: {ja: 変更後, en: After}}
    pending_review: {type: boolean, description: {ja: Google の審査が終わるまで表示されない変更があります, en: Google is reviewing an edit before it shows}}
errors: [FORBIDDEN_LOCATION, NOT_FOUND, GBP_ERROR]
examples:
  - title: {ja: 説明文と特別営業時間を変更する, en: Change the description and holiday hours}
    input:
      location_id: 1
      changes:
        description: 渋谷駅から徒歩5分。夜も通えるヘアサロンです。
        special_hours_set:
          - {date: "2035-05-03", closed: true}
          - {date: "2035-05-04", open: "18:00", close: "02:00"}
    output:
      location_id: 1
      location_title: 渋谷店
      changes:
        - {field: description, before: 渋谷駅から徒歩5分のヘアサロンです。, after: 渋谷駅から徒歩5分。夜も通えるヘアサロンです。}
        - field: special_hours
          before: []
          after:
            - {date: "2035-05-03", closed: true, open: null, close: null}
            - {date: "2035-05-04", closed: false, open: "18:00", close: "02:00"}
      pending_review: true
  - title: {ja: 通常の営業時間を置き換える, en: Replace the weekly hours}
    input:
      location_id: 2
      changes:
        regular_hours:
          periods:
            - {day: SATURDAY, open: "09:00", close: "19:00"}
        special_hours_remove: ["2035-05-03"]
    output:
      location_id: 2
      location_title: 新宿店
      changes:
        - field: regular_hours
          before: {periods: [{day: SATURDAY, open: "10:00", close: "20:00"}]}
          after: {periods: [{day: SATURDAY, open: "09:00", close: "19:00"}]}
      pending_review: false
