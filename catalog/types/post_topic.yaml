# Google also shows alerts, which cannot be created here.
$ref: topic_type
enum: [STANDARD, EVENT, OFFER, ALERT]
