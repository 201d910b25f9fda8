<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class () extends Migration {
    public function up(): void
    {
        Schema::table('mcp_operations', function (Blueprint $table): void {
            $table->boolean('is_closed')->default(false);
        });
    }

    public function down(): void
    {
        // The rows stay, so that their ids still cannot run.
        Schema::dropColumns('mcp_operations', ['is_closed']);
    }
};
