type: string
maxLength: 200
description: {ja: 名前の一部, en: Part of the name}
