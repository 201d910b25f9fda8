<?php

declare(strict_types=1);

namespace Mappy\Mcp\Http;

use Illuminate\Database\Query\Builder;
use Illuminate\Http\JsonResponse;
use Illuminate\Http\RedirectResponse;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Auth;
use Illuminate\Support\Facades\DB;
use Mappy\Mcp\Account;
use Mappy\Mcp\Base64Url;
use Mappy\Mcp\ContractError;
use Mappy\Mcp\DescribesReach;
use Mappy\Mcp\Generated\ErrorCode;
use Mappy\Mcp\Json;
use Mappy\Mcp\Validation\StrictValidator;

/** Tells the server who is signed in, through a one-time code, so that it never sees a password. */
final class SignInController
{
    private const CODE_SECONDS = 60;

    private const TEXT = ['bail', 'required', 'string', 'max:512'];

    /** The browser arrives here from the server, and goes back with a code once it is signed in. */
    public function begin(Request $request): RedirectResponse
    {
        $query = RawInput::query($request);
        StrictValidator::enforce($query, ['state' => self::TEXT, 'sign_out' => ['string']]);
        $callback = Setup::serverUrl() . '/sign-in/callback';
        $account = Setup::tenancy()->signedIn($request);
        if (isset($query['sign_out'])) {
            if ($account !== null && $this->asksToSignOut($account, $query)) {
                $this->signOut($request);
            }

            // The login comes back to this address, which must not sign them out again.
            return redirect($request->url() . '?' . http_build_query(['state' => $query['state']]));
        }
        if ($account === null) {
            return redirect()->guest(config('mappy-mcp.login_url'));
        }

        $grant = ['code' => Base64Url::encode(random_bytes(32)), 'state' => $query['state']];
        $this->codes()->where('expires_at', '<', time())->delete();
        $this->codes()->insert([
            'hash' => $this->hash($grant),
            'principal' => $account->subject(),
            'expires_at' => time() + self::CODE_SECONDS,
        ]);

        return new RedirectResponse($callback . '?' . http_build_query($grant), 303, ['Cache-Control' => 'no-store']);
    }

    public function redeem(Request $request): JsonResponse
    {
        $grant = RawInput::body($request);
        StrictValidator::enforce($grant, ['code' => self::TEXT, 'state' => self::TEXT]);
        $code = $this->codes()->useWritePdo()->where('hash', $this->hash($grant))->where('expires_at', '>=', time());
        $subject = $code->value('principal');

        // Of two requests with one code, only one deletes the row.
        $account = $subject !== null && $code->delete() === 1 ? Account::named($subject, Setup::tenancy()) : null;
        if ($account === null) {
            throw new ContractError(ErrorCode::SIGN_IN_EXPIRED);
        }

        $tenancy = Setup::tenancy();
        $reach = $tenancy instanceof DescribesReach ? ['reach' => $tenancy->reach($account)] : [];

        return Json::response(['data' => get_object_vars($account) + $reach]);
    }

    /**
     * The server signs the wish to switch account, so that no other site's link can sign a person out.
     *
     * @param array{state: string, sign_out: string} $query
     */
    private function asksToSignOut(Account $account, array $query): bool
    {
        $signed = "sign-out {$account->subject()} {$query['state']}";
        $proof = Base64Url::decode($query['sign_out']);

        return collect(Setup::secrets())
            ->contains(fn (string $secret): bool => hash_equals(hash_hmac('sha256', $signed, $secret, true), $proof));
    }

    /** In this browser only, "remember me" included. */
    private function signOut(Request $request): void
    {
        foreach (collect(config('auth.guards'))->where('driver', 'session')->keys() as $name) {
            if (Auth::guard($name)->check()) {
                Auth::guard($name)->logoutCurrentDevice();
            }
        }
        $request->session()->invalidate();
        $request->session()->regenerateToken();
    }

    /** @param array{code: string, state: string} $grant */
    private function hash(array $grant): string
    {
        return hash('sha256', "{$grant['code']}\0{$grant['state']}");
    }

    private function codes(): Builder
    {
        return DB::table('mcp_sign_in_codes');
    }
}
