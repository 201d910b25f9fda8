//! The six people that one can sign in as.

use crate::contract::Text;

pub struct Login {
    pub login: &'static str,
    pub role: &'static str,
    /// `user` or `admin`. The two kinds are numbered separately, so their ids collide.
    pub kind: &'static str,
    pub id: i64,
    pub name: &'static str,
    /// What the login may reach, for the sign-in page.
    pub reach: Text,
}

pub const LOGINS: &[Login] = &[
    Login {
        login: "owner",
        role: "MAIN_USER",
        kind: "user",
        id: 1,
        name: "ヘアサロン こもれび 本部",
        reach: Text { ja: "美容室チェーンの全120店舗", en: "A salon chain's 120 stores" },
    },
    Login {
        login: "manager",
        role: "MASTER_USER",
        kind: "user",
        id: 2,
        name: "こもれび 関東エリア",
        reach: Text {
            ja: "関東の54店舗と、同じ本部のユーザー", en: "54 stores in Kanto, and the chain's other users"
        },
    },
    Login {
        login: "store",
        role: "GROUP_USER",
        kind: "user",
        id: 3,
        name: "こもれび 渋谷地区",
        reach: Text { ja: "チェーンのうち3店舗", en: "Three of the chain's stores" },
    },
    Login {
        login: "rival",
        role: "MAIN_USER",
        kind: "user",
        id: 5,
        name: "美容室 しおさい",
        reach: Text {
            ja: "別の会社の6店舗。順位計測なし", en: "Another company's six stores, without ranking"
        },
    },
    Login {
        login: "agency",
        role: "ADMIN",
        kind: "admin",
        id: 1,
        name: "まちかど集客サポート",
        reach: Text {
            ja: "代理店が担当する40アカウント", en: "The 40 accounts that an agency looks after"
        },
    },
    Login {
        login: "supervisor",
        role: "SUPERVISOR",
        kind: "admin",
        id: 2,
        name: "Mappy 運営",
        reach: Text { ja: "すべてのアカウント", en: "Every account" },
    },
];
