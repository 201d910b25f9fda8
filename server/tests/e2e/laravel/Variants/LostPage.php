<?php

declare(strict_types=1);

namespace Variants;

use Mappy\Mcp\Base64Url;
use Mappy\Mcp\Call;
use Mappy\Mcp\Generated\Inputs\ReviewList;
use Mappy\Mcp\Page;

/** Continues from the time alone, so reviews written at the same moment as a page's last are lost. */
final class LostPage extends Wrapper
{
    public function reviewList(ReviewList $input, Call $call): Page
    {
        $page = $this->sound->reviewList($input, $call);
        if ($page->nextCursor !== null) {
            [$time] = json_decode(Base64Url::decode($page->nextCursor));
            $page->nextCursor = Base64Url::encode(json_encode([$time, 0]));
        }

        return $page;
    }
}
