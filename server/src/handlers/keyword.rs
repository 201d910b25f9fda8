use super::Mappy;
use crate::contract::*;

impl KeywordHandlers for Mappy<'_> {
    async fn keyword_list(&self, input: keyword_list::Input) -> Outcome<keyword_list::Output> {
        self.get(&input).await
    }
}
