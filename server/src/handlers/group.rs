use super::Mappy;
use crate::contract::*;

impl GroupHandlers for Mappy<'_> {
    async fn group_compare(&self, input: group_compare::Input) -> Outcome<group_compare::Output> {
        self.get(&input).await
    }

    async fn group_list(&self, input: group_list::Input) -> Outcome<group_list::Output> {
        self.get(&input).await
    }
}
