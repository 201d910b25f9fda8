<?php

declare(strict_types=1);

$app = require __DIR__ . '/app.php';

require $app->basePath('artisan');
