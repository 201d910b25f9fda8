use super::Mappy;
use crate::contract::*;

impl AttributeHandlers for Mappy<'_> {
    async fn attribute_list(&self, input: attribute_list::Input) -> Outcome<attribute_list::Output> {
        self.get(&input).await
    }
}
