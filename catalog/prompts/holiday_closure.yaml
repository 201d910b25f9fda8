name: holiday_closure
title: {ja: 休業日の設定, en: Close for a holiday}
description: {ja: 他の休業日はそのままに、店舗をまとめて休業にします。, en: Closes many stores for some days and keeps their other holidays.}
arguments:
  - name: dates
    description: {ja: 休業する期間, en: The days to close}
  - name: stores
    description: {ja: 対象の店舗, en: Which stores}
    default: {ja: 全店舗, en: all stores}
text:
  ja: >-
    {stores}を休業にしてください。期間は{dates}です。
    location_hours_set（closed は true）を 1 回だけ呼び、店舗は locations で指定してください。
    approval_url が返ったら見せてください。私がそのページで実行します。
    結果は confirm_token で取得し、batch_status（wait_seconds は 25）で確認して、失敗した店舗を教えてください。
    失敗分は batch_retry でやり直せます。
  en: >-
    Close {stores} for {dates}.
    Make one location_hours_set call with closed true, choosing the stores with locations.
    Show me the approval_url if there is one; I run it from that page.
    Then fetch the result with confirm_token, wait with batch_status and wait_seconds 25, and tell me which stores failed.
    batch_retry can try those again.
before:
  phase: 5
  text:
    ja: >-
      {stores}を休業にしてください。期間は{dates}です。
      location_list（limit は 100）で店舗 ID を集め、100 店舗ずつ location_hours_set（closed は true）を呼んでください。
      承認のリンクはまとめて見せてください。実行後は batch_status で確認し、失敗した店舗を教えてください。
    en: >-
      Close {stores} for {dates}.
      Collect the ids from location_list with limit 100, then call location_hours_set with closed true, 100 stores at a time.
      Show me all the approval links together. Afterwards check batch_status and tell me which stores failed.
tools: [location.list, location.hours.set, batch.status]
