due: {ja: 返却日, en: Due date}
