<?php

// The names of Mappy's tables come from its design documents. Most columns are guesses.

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class () extends Migration {
    public function up(): void
    {
        $this->createAccounts();
        $this->createStores();
        $this->createGoogleData();

        Schema::create('jobs', function (Blueprint $table): void {
            $table->id();
            $table->string('queue')->index();
            $table->longText('payload');
            $table->unsignedTinyInteger('attempts');
            $table->unsignedInteger('reserved_at')->nullable();
            $table->unsignedInteger('available_at');
            $table->unsignedInteger('created_at');
        });
        Schema::create('sent_to_google', function (Blueprint $table): void {
            $table->id();
            $table->string('resource');
            $table->longText('body');
            $table->dateTime('sent_at');
        });
    }

    private function createAccounts(): void
    {
        $login = function (Blueprint $table): void {
            $table->id();
            $table->string('name');
            $table->string('email')->unique();
            $table->string('password');
        };
        Schema::create('mappy_users', function (Blueprint $table) use ($login): void {
            $login($table);
            $table->string('role');
            $table->foreignId('parent_user_id')->nullable()->index();
            $table->boolean('search_ranking_enabled');
        });
        Schema::create('mappy_admins', function (Blueprint $table) use ($login): void {
            $login($table);
            $table->boolean('is_supervisor');
        });
        $this->createPivot('mappy_admin_preview_users', 'admin_id', 'preview_user_id');
    }

    private function createStores(): void
    {
        Schema::create('mappy_gbp_locations', function (Blueprint $table): void {
            $table->id();
            $table->string('name');
            $table->string('title');
            $table->string('data_source');
            foreach (['address', 'store_code', 'primary_category', 'new_review_uri', 'website_uri'] as $column) {
                $table->string($column)->nullable();
            }
            $table->text('description')->nullable();
            $table->json('categories');
            $table->json('phone_numbers');
            $table->json('regular_hours')->nullable();
            $table->json('special_hours');
            $table->decimal('latitude', 9, 6)->nullable();
            $table->decimal('longitude', 9, 6)->nullable();
            $table->json('raw_json');
        });
        Schema::create('mappy_groups', function (Blueprint $table): void {
            $table->id();
            $table->foreignId('user_id')->index();
            $table->string('name');
        });
        $this->createPivot('mappy_user_available_gbp_locations', 'user_id', 'location_id');
        $this->createPivot('mappy_group_location', 'group_id', 'location_id');
    }

    private function createGoogleData(): void
    {
        Schema::create('mappy_gbp_reviews', function (Blueprint $table): void {
            $table->id();
            $table->foreignId('location_id');
            $table->string('name');
            $table->string('reviewer_name')->nullable();
            $table->unsignedTinyInteger('rating');
            $table->text('comment')->nullable();
            $table->text('reply_comment')->nullable();
            $table->dateTime('create_time');
            $table->dateTime('update_time');
            $table->index(['location_id', 'create_time']);
        });
        Schema::create('mappy_search_rankings', function (Blueprint $table): void {
            $table->id();
            $table->foreignId('location_id');
            $table->string('keyword');
            $table->unsignedSmallInteger('rank')->nullable();
            $table->unsignedInteger('search_volume')->nullable();
            $table->dateTime('measured_at');
            $table->index(['location_id', 'measured_at']);
        });
        Schema::create('mappy_gbp_insights', function (Blueprint $table): void {
            $table->foreignId('location_id');
            $table->date('date');
            foreach (['views', 'actions_website', 'actions_phone', 'actions_directions', 'search_count'] as $metric) {
                $table->unsignedInteger($metric);
            }
            $table->primary(['location_id', 'date']);
        });
        Schema::create('mappy_gbp_posts', function (Blueprint $table): void {
            $table->id();
            $table->foreignId('location_id')->index();
            $table->string('name');
            $table->json('content');
            $table->string('batch_id', 64)->nullable()->index();
            $table->timestamps();
        });
    }

    private function createPivot(string $name, string $left, string $right): void
    {
        Schema::create($name, function (Blueprint $table) use ($left, $right): void {
            $table->foreignId($left);
            $table->foreignId($right);
            $table->primary([$left, $right], 'pair');
        });
    }
};
