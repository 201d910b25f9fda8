INVALID_ARGUMENTS: {message: {ja: 入力を直してください。, en: Correct the input.}, retryable: false, applies: all}
INVALID_CURSOR: {message: {ja: 最初からやり直してください。, en: Start again.}, retryable: false, applies: paged}
NOT_FOUND: {message: {ja: ID を確かめてください。, en: Check the id.}, retryable: false, status: 404}
ON_LOAN: {message: {ja: 返却を待ってください。, en: Wait for its return.}, retryable: true, status: 409}
