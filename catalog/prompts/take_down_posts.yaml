name: take_down_posts
title: {ja: 一括投稿の取り下げ, en: Take a campaign down}
description: {ja: 一括で作成した投稿だけを、全店舗から削除します。, en: Deletes the posts of one campaign from every store and nothing else.}
arguments:
  - name: campaign
    description: {ja: 取り下げる投稿, en: Which post to take down}
text:
  ja: >-
    次の投稿を全店舗から取り下げてください: {campaign}。
    activity_list（tool は post_create）で該当するバッチを探し、post_delete_many を batch_id で呼んでください。再試行した分も一緒に削除されます。
    どれか迷う場合は先に確認してください。誤字を直すだけなら、削除せず post_update を使ってください。
    approval_url が返ったら見せてください。私がそのページで実行します。
    結果は confirm_token で取得し、batch_status（wait_seconds は 25）で確認してください。
  en: >-
    Take this post down in every store: {campaign}.
    Find its batch in activity_list with tool post_create, and call post_delete_many with that batch_id, which covers its retries too.
    Ask me first if it is unclear which it is. If only the wording is wrong, use post_update instead.
    Show me the approval_url if there is one; I run it from that page.
    Then fetch the result with confirm_token, wait with batch_status and wait_seconds 25, and tell me how it ended.
before:
  phase: 5
  text:
    ja: >-
      次の投稿を全店舗から取り下げてください: {campaign}。
      activity_list（tool は post_create）で該当するバッチをすべて探し、バッチごとに post_delete_many を batch_id で呼んでください。
      どれか迷う場合は先に確認してください。承認のリンクはまとめて見せ、実行後は batch_status で確認してください。
    en: >-
      Take this post down in every store: {campaign}.
      Find all its batches in activity_list with tool post_create, and call post_delete_many with each batch_id.
      Ask me first if it is unclear which they are. Show me all the approval links together, and check batch_status afterwards.
tools: [activity.list, post.delete_many, batch.status]
