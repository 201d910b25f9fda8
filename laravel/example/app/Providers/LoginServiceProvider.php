<?php

declare(strict_types=1);

namespace App\Providers;

use Illuminate\Http\Middleware\SetCacheHeaders;
use Illuminate\Http\RedirectResponse;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Auth;
use Illuminate\Support\Facades\Route;
use Illuminate\Support\ServiceProvider;

/** The application's own login, which knows nothing of MCP. */
final class LoginServiceProvider extends ServiceProvider
{
    public function boot(): void
    {
        // Not cached, so that Back shows a form with a valid CSRF token.
        Route::view('/login', 'login')->middleware(['web', SetCacheHeaders::class . ':no_store']);
        Route::post('/login', function (Request $request): RedirectResponse {
            $credentials = $request->validate(['email' => 'required|string', 'password' => 'required|string']);
            Auth::guard('web')->logout();
            Auth::guard('admin')->logout();
            if (!Auth::guard('web')->attempt($credentials) && !Auth::guard('admin')->attempt($credentials)) {
                return redirect('/login')->with('failed', true);
            }
            $request->session()->regenerate();

            // Unlike redirect()->intended() this keeps the address, for someone who goes Back to be someone else.
            return redirect($request->session()->get('url.intended', '/login'));
        })->middleware('web');
    }
}
