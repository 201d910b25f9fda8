<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class () extends Migration {
    public function up(): void
    {
        Schema::table('mappy_gbp_locations', function (Blueprint $table): void {
            $table->string('open_status')->default('OPEN');
            $table->json('google_attributes')->nullable();
        });
    }
};
