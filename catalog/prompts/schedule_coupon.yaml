name: schedule_coupon
title: {ja: クーポンの予約投稿, en: Schedule a coupon}
description: {ja: 複数の店舗にクーポンを予約投稿します。, en: Schedules a coupon post in many stores.}
arguments:
  - name: offer
    description: {ja: 特典の内容・有効期間・公開する日時, en: "The offer, when it is valid, and when to publish it"}
  - name: stores
    description: {ja: 対象の店舗, en: Which stores}
    default: {ja: 全店舗, en: all stores}
text:
  ja: >-
    {stores}に次のクーポンを予約投稿してください: {offer}。
    まず文案を見せてください。本文に電話番号は入れないでください。
    post_create（topic_type は OFFER、event と scheduled_time を指定）を 1 回だけ呼び、店舗は locations で指定してください。
    店名は {{location.title}}、各店のサイトは {{location.website}} で差し込めます。
    approval_url が返ったら見せてください。私がそのページで実行します。
    結果は confirm_token で取得し、batch_status（wait_seconds は 25）で確認して、失敗した店舗と batch_id を教えてください。
  en: >-
    Schedule this coupon in {stores}: {offer}.
    Show me the wording first, and keep phone numbers out of it.
    Make one post_create call with topic_type OFFER, an event and a scheduled_time, choosing the stores with locations.
    {{location.title}} and {{location.website}} become each store's own name and site.
    Show me the approval_url if there is one; I run it from that page.
    Then fetch the result with confirm_token, wait with batch_status and wait_seconds 25, and tell me the batch id and which stores failed.
before:
  phase: 5
  text:
    ja: >-
      {stores}に次のクーポンを予約投稿してください: {offer}。
      まず文案を見せてください。本文に電話番号は入れないでください。
      location_list（limit は 100）で店舗 ID を集め、100 店舗ずつ post_create（topic_type は OFFER、event と scheduled_time を指定）を呼んでください。
      承認のリンクはまとめて見せてください。実行後は batch_status で確認し、失敗した店舗と batch_id を教えてください。
    en: >-
      Schedule this coupon in {stores}: {offer}.
      Show me the wording first, and keep phone numbers out of it.
      Collect the ids from location_list with limit 100, then call post_create with topic_type OFFER, an event and a scheduled_time, 100 stores at a time.
      Show me all the approval links together. Afterwards check batch_status, and tell me the batch ids and which stores failed.
tools: [location.list, post.create, batch.status]
