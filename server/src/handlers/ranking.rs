use super::Mappy;
use crate::contract::*;

impl RankingHandlers for Mappy<'_> {
    async fn ranking_list(&self, input: ranking_list::Input) -> Outcome<ranking_list::Output> {
        self.get(&input).await
    }
}
