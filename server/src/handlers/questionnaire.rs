use super::Mappy;
use crate::contract::*;

impl QuestionnaireHandlers for Mappy<'_> {
    async fn questionnaire_answers(
        &self,
        input: questionnaire_answers::Input,
    ) -> Outcome<questionnaire_answers::Output> {
        self.get(&input).await
    }

    async fn questionnaire_list(&self, input: questionnaire_list::Input) -> Outcome<questionnaire_list::Output> {
        self.get(&input).await
    }
}
