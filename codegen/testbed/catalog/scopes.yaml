library:books:read: {write: false, text: {ja: 蔵書を見る, en: See books}}
library:loans:write: {write: true, text: {ja: 本を借りる, en: Borrow books}}
