type: string
enum: [no_phone, no_website, no_description, no_hours, no_photo, old_posts, old_photos, stale_figures, google_refusing, google_edits, rejected_posts, rejected_replies, unanswered_low_reviews]
brief: true
description: {ja: 点検項目, en: Check}
