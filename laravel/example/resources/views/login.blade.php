<!doctype html>
<html lang="ja">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ログイン / Sign in</title>
<h1>ログイン / Sign in</h1>
@if (session('failed'))
    <p role="alert">メールアドレスかパスワードが違います。 / Wrong email or password.</p>
@endif
<form method="post" action="/login">
    @csrf
    <p><label>メールアドレス / Email <input name="email" type="email" required></label></p>
    <p><label>パスワード / Password <input name="password" type="password" required></label></p>
    <button>ログイン / Sign in</button>
</form>
</html>
