# Google's rule for special hours. Weekly hours have no such bound.
$ref: closing_time
overnight_until: "11:59"
description: {ja: 閉店時刻。24 時間未満で、翌日なら 11:59 まで, en: Closes by 11:59 next day}
