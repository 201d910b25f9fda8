<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class () extends Migration {
    public function up(): void
    {
        Schema::create('mcp_sign_in_codes', function (Blueprint $table): void {
            $table->char('hash', 64)->primary();
            $table->string('principal', 32);
            $table->unsignedBigInteger('expires_at')->index();
        });

        Schema::create('mcp_operations', function (Blueprint $table): void {
            $table->char('id', 26)->primary();
            $table->string('principal', 32);
            $table->string('actor');
            $table->unsignedBigInteger('user_id')->index();
            $table->text('client_id');
            $table->string('tool', 64);
            $table->string('summary', 80)->default('');
            $table->longText('result')->nullable();
            $table->dateTime('created_at')->index();
        });

        Schema::create('mcp_operation_locations', function (Blueprint $table): void {
            $table->char('operation_id', 26);
            $table->unsignedBigInteger('location_id')->index();
            $table->primary(['operation_id', 'location_id']);
        });

        Schema::create('mcp_batch_items', function (Blueprint $table): void {
            $table->id();
            $table->char('operation_id', 26)->index();
            $table->unsignedBigInteger('location_id');
            $table->longText('payload');
            $table->char('state', 64);
            $table->dateTime('attempted_at')->nullable();
            $table->dateTime('finished_at')->nullable();
            $table->unsignedBigInteger('created_id')->nullable();
            $table->string('error_code', 64)->nullable();
            $table->text('message')->nullable();
        });

        Schema::create('mcp_audit_events', function (Blueprint $table): void {
            $table->char('id', 26)->primary();
            $table->dateTime('at_utc', 3)->index();
            $table->string('kind', 64);
            $table->string('result', 64);
            $table->string('principal', 64)->nullable();
            $table->unsignedBigInteger('target_user_id')->nullable();
            $table->string('tool', 64)->nullable();
            $table->string('request_id', 64)->nullable()->index();
            $table->longText('event');
            $table->index(['principal', 'at_utc']);
            $table->index(['target_user_id', 'at_utc']);
        });
    }

    public function down(): void
    {
        Schema::dropIfExists('mcp_audit_events');
        Schema::dropIfExists('mcp_batch_items');
        Schema::dropIfExists('mcp_operation_locations');
        Schema::dropIfExists('mcp_operations');
        Schema::dropIfExists('mcp_sign_in_codes');
    }
};
