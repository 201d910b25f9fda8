<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class () extends Migration {
    public function up(): void
    {
        Schema::table('mappy_gbp_locations', function (Blueprint $table): void {
            $table->boolean('is_refused_by_google')->default(false);
        });
        Schema::table('mappy_gbp_posts', function (Blueprint $table): void {
            $table->string('state')->nullable();
            $table->dateTime('scheduled_at')->nullable();
        });
        Schema::create('mappy_gbp_media', function (Blueprint $table): void {
            $table->id();
            $table->foreignId('location_id')->index();
            $table->string('name');
            $table->text('url');
            $table->string('category')->nullable();
            $table->string('media_format')->nullable();
            $table->text('description')->nullable();
            $table->string('source');
            $table->dateTime('created_at');
        });
        Schema::create('refused_by_google', function (Blueprint $table): void {
            $table->string('resource');
        });
    }
};
