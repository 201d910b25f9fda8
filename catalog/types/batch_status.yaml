type: string
enum: [queued, processing, done, failed, partial]
description:
  ja: 完了時は、失敗がなければ done、成功がなければ failed、それ以外は partial
  en: Once finished it is done with no failure, failed with no success, else partial
