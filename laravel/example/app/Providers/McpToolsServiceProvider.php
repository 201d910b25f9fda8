<?php

declare(strict_types=1);

namespace App\Providers;

use App\Mcp;
use Illuminate\Support\ServiceProvider;
use Mappy\Mcp\Generated\Tools;
use Mappy\Mcp\Tenancy;

/** A domain that is not listed here answers NOT_IMPLEMENTED. */
final class McpToolsServiceProvider extends ServiceProvider
{
    /** @var array<class-string, class-string> */
    public array $bindings = [
        Tenancy::class => Mcp\MappyTenancy::class,
        Tools\LocationTools::class => Mcp\Locations::class,
        Tools\ReviewTools::class => Mcp\Reviews::class,
        Tools\RankingTools::class => Mcp\Rankings::class,
        Tools\InsightTools::class => Mcp\Insights::class,
        Tools\PostTools::class => Mcp\Posts::class,
        Tools\BatchTools::class => Mcp\Batches::class,
    ];
}
