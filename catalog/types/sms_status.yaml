type: string
enum: [sent, delivered, failed]
description: {ja: 送信の状態。sent は到達が未確認, en: Delivery state; sent is unconfirmed}
