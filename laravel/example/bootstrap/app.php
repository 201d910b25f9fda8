<?php

// Boots Debian's Laravel without Composer. An existing application has all of this already.

declare(strict_types=1);

use Illuminate\Contracts;
use Illuminate\Foundation;

require 'Illuminate/autoload.php';

spl_autoload_register(function (string $class): void {
    $roots = [
        'App\\' => '/../app/',
        'Database\\Seeders\\' => '/../database/seeders/',
        'Mappy\\Mcp\\Generated\\' => '/../../generated/',
        'Mappy\\Mcp\\' => '/../../src/',
    ];
    foreach ($roots as $prefix => $root) {
        $file = __DIR__ . $root . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
        if (str_starts_with($class, $prefix) && is_file($file)) {
            require $file;

            return;
        }
    }
});

$app = new Foundation\Application(dirname(__DIR__));
$app->useStoragePath(env('APP_STORAGE', $app->storagePath()));
$_ENV['APP_SERVICES_CACHE'] = $app->storagePath() . '/services.php';
$_ENV['APP_PACKAGES_CACHE'] = $app->storagePath() . '/packages.php';

$app->singleton(Contracts\Http\Kernel::class, App\Http\Kernel::class);
$app->singleton(Contracts\Console\Kernel::class, Foundation\Console\Kernel::class);
$app->singleton(Contracts\Debug\ExceptionHandler::class, Foundation\Exceptions\Handler::class);
$app->afterBootstrapping(Foundation\Bootstrap\LoadConfiguration::class, function (): void {
    config(require __DIR__ . '/services.php');
});

return $app;
