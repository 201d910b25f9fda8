<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class () extends Migration {
    public function up(): void
    {
        // Google's reviewReplyState, as it came.
        Schema::table('mappy_gbp_reviews', function (Blueprint $table): void {
            $table->string('reply_state')->nullable();
        });
    }
};
