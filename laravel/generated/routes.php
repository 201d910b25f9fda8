<?php

// Generated from the catalog by `cargo xtask gen`. Do not edit.

declare(strict_types=1);

use Illuminate\Support\Facades\Route;
use Mappy\Mcp\Generated\Inputs;
use Mappy\Mcp\Http\ToolController;

Route::get('/insights/summary', [ToolController::class, 'read'])->defaults('input', Inputs\InsightSummary::class);
Route::get('/locations', [ToolController::class, 'read'])->defaults('input', Inputs\LocationList::class);
Route::get('/rankings', [ToolController::class, 'read'])->defaults('input', Inputs\RankingList::class);
Route::get('/reviews', [ToolController::class, 'read'])->defaults('input', Inputs\ReviewList::class);
Route::get('/media', [ToolController::class, 'read'])->defaults('input', Inputs\MediaList::class);
Route::post('/media/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\MediaUpload::class);
Route::post('/media', [ToolController::class, 'execute'])->defaults('input', Inputs\MediaUpload::class);
Route::post('/posts/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\PostCreate::class);
Route::post('/posts', [ToolController::class, 'execute'])->defaults('input', Inputs\PostCreate::class);
Route::get('/posts', [ToolController::class, 'read'])->defaults('input', Inputs\PostList::class);
Route::post('/review-templates/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\ReviewTemplateCreate::class);
Route::post('/review-templates', [ToolController::class, 'execute'])->defaults('input', Inputs\ReviewTemplateCreate::class);
Route::get('/review-templates', [ToolController::class, 'read'])->defaults('input', Inputs\ReviewTemplateList::class);
Route::get('/group-comparison', [ToolController::class, 'read'])->defaults('input', Inputs\GroupCompare::class);
Route::get('/groups', [ToolController::class, 'read'])->defaults('input', Inputs\GroupList::class);
Route::get('/keywords', [ToolController::class, 'read'])->defaults('input', Inputs\KeywordList::class);
Route::get('/questionnaires', [ToolController::class, 'read'])->defaults('input', Inputs\QuestionnaireList::class);
Route::post('/reports/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\ReportCreate::class);
Route::post('/reports', [ToolController::class, 'execute'])->defaults('input', Inputs\ReportCreate::class);
Route::get('/reports', [ToolController::class, 'read'])->defaults('input', Inputs\ReportList::class);
Route::get('/sms', [ToolController::class, 'read'])->defaults('input', Inputs\SmsList::class);
Route::get('/account', [ToolController::class, 'read'])->defaults('input', Inputs\AccountGet::class);
Route::get('/activity', [ToolController::class, 'read'])->defaults('input', Inputs\ActivityList::class);
Route::get('/location-comparison', [ToolController::class, 'read'])->defaults('input', Inputs\LocationCompare::class);
Route::post('/special-hours/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\LocationHoursSet::class);
Route::post('/special-hours', [ToolController::class, 'execute'])->defaults('input', Inputs\LocationHoursSet::class);
Route::post('/post-deletions/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\PostDeleteMany::class);
Route::post('/post-deletions', [ToolController::class, 'execute'])->defaults('input', Inputs\PostDeleteMany::class);
Route::post('/review-replies/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\ReviewReplyMany::class);
Route::post('/review-replies', [ToolController::class, 'execute'])->defaults('input', Inputs\ReviewReplyMany::class);
Route::get('/review-summary', [ToolController::class, 'read'])->defaults('input', Inputs\ReviewSummary::class);
Route::get('/users', [ToolController::class, 'read'])->defaults('input', Inputs\UserList::class);
Route::post('/activity/undo/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\ActivityUndo::class);
Route::post('/activity/undo', [ToolController::class, 'execute'])->defaults('input', Inputs\ActivityUndo::class);
Route::get('/attributes', [ToolController::class, 'read'])->defaults('input', Inputs\AttributeList::class);
Route::get('/location-checks', [ToolController::class, 'read'])->defaults('input', Inputs\LocationCheck::class);
Route::get('/location-metrics', [ToolController::class, 'read'])->defaults('input', Inputs\LocationMetrics::class);
Route::post('/location-updates/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\LocationUpdateMany::class);
Route::post('/location-updates', [ToolController::class, 'execute'])->defaults('input', Inputs\LocationUpdateMany::class);
Route::post('/post-updates/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\PostUpdate::class);
Route::post('/post-updates', [ToolController::class, 'execute'])->defaults('input', Inputs\PostUpdate::class);
Route::get('/locations/{location_id}', [ToolController::class, 'read'])->defaults('input', Inputs\LocationGet::class);
Route::get('/batches/{batch_id}', [ToolController::class, 'read'])->defaults('input', Inputs\BatchStatus::class);
Route::post('/locations/{location_id}/update/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\LocationUpdate::class);
Route::post('/locations/{location_id}/update', [ToolController::class, 'execute'])->defaults('input', Inputs\LocationUpdate::class);
Route::post('/media/{media_id}/delete/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\MediaDelete::class);
Route::post('/media/{media_id}/delete', [ToolController::class, 'execute'])->defaults('input', Inputs\MediaDelete::class);
Route::post('/posts/{post_id}/delete/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\PostDelete::class);
Route::post('/posts/{post_id}/delete', [ToolController::class, 'execute'])->defaults('input', Inputs\PostDelete::class);
Route::post('/reviews/{review_id}/reply/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\ReviewReply::class);
Route::post('/reviews/{review_id}/reply', [ToolController::class, 'execute'])->defaults('input', Inputs\ReviewReply::class);
Route::get('/questionnaires/{questionnaire_id}/answers', [ToolController::class, 'read'])->defaults('input', Inputs\QuestionnaireAnswers::class);
Route::get('/reports/{report_id}', [ToolController::class, 'read'])->defaults('input', Inputs\ReportGet::class);
Route::get('/reviews/{review_id}', [ToolController::class, 'read'])->defaults('input', Inputs\ReviewGet::class);
Route::post('/reviews/{review_id}/reply/delete/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\ReviewReplyDelete::class);
Route::post('/reviews/{review_id}/reply/delete', [ToolController::class, 'execute'])->defaults('input', Inputs\ReviewReplyDelete::class);
Route::post('/batches/{batch_id}/retry/preview', [ToolController::class, 'preview'])->defaults('input', Inputs\BatchRetry::class);
Route::post('/batches/{batch_id}/retry', [ToolController::class, 'execute'])->defaults('input', Inputs\BatchRetry::class);
