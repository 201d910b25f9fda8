# The text is what a shop owner reads on the consent page.
mappy:location:read:
  write: false
  text: {ja: 店舗の一覧と基本情報を見る, en: See your stores and their details}
mappy:location:write:
  write: true
  text: {ja: Google に表示される電話番号・ウェブサイト・説明文・営業時間を変更する, en: "Change the phone numbers, website, description and hours shown on Google"}
mappy:reviews:read:
  write: false
  text: {ja: 口コミ・返信・返信テンプレートを見る, en: "See reviews, replies and reply templates"}
mappy:reviews:write:
  write: true
  text: {ja: 口コミへの返信を公開・削除し、返信テンプレートを登録する, en: "Publish and remove replies to reviews, and save reply templates"}
mappy:ranking:read:
  write: false
  text: {ja: 検索順位を見る, en: See search ranks}
mappy:insight:read:
  write: false
  text: {ja: 表示回数・電話・ルート検索などの実績を見る, en: "See views, calls, direction requests and other results"}
mappy:posts:read:
  write: false
  text: {ja: 投稿を見る, en: See posts}
mappy:posts:write:
  write: true
  text: {ja: Google に投稿を公開し、投稿を削除する, en: Publish and delete posts on Google}
mappy:media:read:
  write: false
  text: {ja: 写真と動画を見る, en: See photos and videos}
mappy:media:write:
  write: true
  text: {ja: Google に写真と動画を公開する, en: Publish photos and videos on Google}
mappy:media:delete:
  write: true
  text: {ja: Google から写真と動画を削除する, en: Delete photos and videos from Google}
mappy:report:read:
  write: false
  text: {ja: レポートを見る, en: See reports}
mappy:report:write:
  write: true
  text: {ja: レポートを作成する, en: Create reports}
mappy:keyword:read:
  write: false
  text: {ja: 計測中のキーワードと検索語句を見る, en: See tracked keywords and search terms}
mappy:group:read:
  write: false
  text: {ja: 店舗グループを見る, en: See store groups}
mappy:questionnaire:read:
  write: false
  text: {ja: アンケートと回答を見る（回答者の情報は含みません）, en: "See questionnaires and their answers, without who answered"}
mappy:sms:read:
  write: false
  text: {ja: SMS の送信履歴を見る（本文は含みません）, en: "See which text messages were sent, without their text"}
mappy:user:read:
  write: false
  text: {ja: 管理しているアカウントの一覧を見る, en: See the accounts that you manage}
mappy:activity:read:
  write: false
  text: {ja: AI を通じて行われた変更の履歴を見る, en: See the history of changes made through AI clients}
