<?php

declare(strict_types=1);

namespace App\Providers;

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
        Route::view('/login', 'login')->middleware('web');
        Route::post('/login', function (Request $request): RedirectResponse {
            $credentials = $request->validate(['email' => 'required|string', 'password' => 'required|string']);
            if (!Auth::guard('web')->attempt($credentials) && !Auth::guard('admin')->attempt($credentials)) {
                return redirect('/login')->with('failed', true);
            }
            $request->session()->regenerate();

            return redirect()->intended('/login');
        })->middleware('web');
    }
}
