use super::Mappy;
use crate::contract::*;

impl UserHandlers for Mappy<'_> {
    async fn user_list(&self, input: user_list::Input) -> Outcome<user_list::Output> {
        self.get(&input).await
    }
}
