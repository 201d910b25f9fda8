<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class () extends Migration {
    public function up(): void
    {
        Schema::table('mcp_operations', function (Blueprint $table): void {
            $table->longText('request')->nullable();
        });

        Schema::table('mcp_batch_items', function (Blueprint $table): void {
            $table->char('preview_state', 64)->nullable();
            $table->string('job')->nullable();
            $table->unsignedInteger('tries')->default(0);
            $table->unsignedBigInteger('locked_until')->default(0);
            $table->unsignedBigInteger('due_at')->nullable()->index();
        });
    }

    public function down(): void
    {
        Schema::table('mcp_batch_items', function (Blueprint $table): void {
            $table->dropIndex(['due_at']);
            $table->dropColumn(['preview_state', 'job', 'tries', 'locked_until', 'due_at']);
        });
        Schema::dropColumns('mcp_operations', ['request']);
    }
};
