<?php

declare(strict_types=1);

namespace Mappy\Mcp;

final class Paths
{
    /**
     * The values in the data that a dotted pattern such as `media.*.description` matches, in linear time.
     *
     * @param array<string, mixed> $data
     * @return array<string, mixed> by dotted path
     */
    public static function matching(array $data, string $pattern): array
    {
        $found = ['' => $data];
        foreach (explode('.', $pattern) as $depth => $segment) {
            [$parents, $found] = [array_filter($found, 'is_array'), []];
            foreach ($parents as $path => $parent) {
                foreach ($segment === '*' ? $parent : array_intersect_key($parent, [$segment => 0]) as $key => $value) {
                    $found[$depth === 0 ? $key : "$path.$key"] = $value;
                }
            }
        }

        return $found;
    }
}
