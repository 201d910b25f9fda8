use super::Mappy;
use crate::contract::*;

impl ActivityHandlers for Mappy<'_> {
    async fn activity_list(&self, input: activity_list::Input) -> Outcome<activity_list::Output> {
        self.get(&input).await
    }

    async fn activity_undo_preview(&self, input: activity_undo::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn activity_undo(&self, input: activity_undo::Input) -> Outcome<activity_undo::Output> {
        self.execute(&input).await
    }
}
