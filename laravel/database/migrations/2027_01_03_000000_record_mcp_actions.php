<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class () extends Migration {
    public function up(): void
    {
        Schema::table('mcp_operations', function (Blueprint $table): void {
            $table->boolean('is_single')->default(false);
            $table->char('retry_of', 26)->nullable()->index();
        });

        Schema::table('mcp_operation_locations', function (Blueprint $table): void {
            $table->unsignedBigInteger('user_id')->nullable();
        });

        Schema::table('mcp_batch_items', function (Blueprint $table): void {
            $table->string('action', 32)->nullable();
            $table->unsignedBigInteger('user_id')->nullable();
            $table->unsignedBigInteger('object_id')->nullable()->index();
            $table->unsignedBigInteger('creator_id')->nullable();
            $table->unsignedBigInteger('undoes_id')->nullable()->index();
            $table->char('retried_by', 26)->nullable();
            $table->longText('effect')->nullable();
            $table->longText('edited')->nullable();
            $table->longText('doubt')->nullable();
        });
    }

    public function down(): void
    {
        Schema::table('mcp_batch_items', function (Blueprint $table): void {
            $table->dropIndex(['object_id']);
            $table->dropIndex(['undoes_id']);
            $table->dropColumn(['action', 'user_id', 'object_id', 'creator_id', 'undoes_id', 'retried_by']);
            $table->dropColumn(['effect', 'edited', 'doubt']);
        });
        Schema::dropColumns('mcp_operation_locations', ['user_id']);
        Schema::table('mcp_operations', function (Blueprint $table): void {
            $table->dropIndex(['retry_of']);
            $table->dropColumn(['is_single', 'retry_of']);
        });
    }
};
