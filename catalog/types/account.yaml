type: object
description: {ja: ログイン中の本人。user_id を指定した場合はそのアカウント, en: Who is signed in; with user_id it is that account}
required: [kind, id, name, role, location_count, features]
properties:
  kind: {type: string, enum: [user, admin], description: {ja: admin は多くのツールで user_id が必要です, en: An admin must give most tools a user_id}}
  id: {type: integer, description: {ja: ユーザーまたは管理者の ID, en: The user's or admin's id}}
  name: {type: string, description: {ja: 名前, en: Name}}
  role: {$ref: role}
  location_count: {type: integer, description: {ja: 利用できる店舗数。管理者は担当する全アカウントの店舗（重複なし）, en: Stores in reach; for an admin the distinct stores of all their accounts}}
  features: {type: array, items: {type: string}, description: {ja: 有効な追加機能（search_ranking）。管理者では空, en: Optional features that are on (search_ranking); empty for an admin}}
