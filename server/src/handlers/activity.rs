use super::Mappy;
use crate::contract::*;

impl ActivityHandlers for Mappy<'_> {
    async fn activity_list(&self, input: activity_list::Input) -> Outcome<activity_list::Output> {
        self.get(&input).await
    }
}
