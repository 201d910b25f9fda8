use super::Mappy;
use crate::contract::*;

impl SmsHandlers for Mappy<'_> {
    async fn sms_list(&self, input: sms_list::Input) -> Outcome<sms_list::Output> {
        self.get(&input).await
    }
}
