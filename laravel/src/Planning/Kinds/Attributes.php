<?php

declare(strict_types=1);

namespace Mappy\Mcp\Planning\Kinds;

use Illuminate\Support\Arr;
use Mappy\Mcp\Generated\Reason;
use Mappy\Mcp\Operations\ItemFailed;

/** A listing's attributes, as rows of `id`, `name` and `value` in the order of their ids. */
final class Attributes
{
    /**
     * @param iterable<array<string, mixed>> $attributes
     * @return array<string, array{id: string, name: string, value: string}>
     */
    public static function byId(iterable $attributes): array
    {
        $rows = [];
        foreach ($attributes as ['id' => $id, 'name' => $name, 'value' => $value]) {
            $rows[$id] = ['id' => $id, 'name' => $name, 'value' => $value];
        }
        ksort($rows, SORT_STRING);

        return $rows;
    }

    /**
     * @param list<array{id: string, value?: string}> $asked one without a value is to be unset
     * @param array<string, mixed> $listing
     * @return array{field: string, before: mixed, after: mixed} only the attributes asked for
     */
    public static function change(array $asked, array $listing): array
    {
        $before = Arr::only(self::byId($listing['attributes'] ?? []), array_column($asked, 'id'));
        [$options, $after] = [array_column($listing['attribute_options'], null, 'id'), []];
        foreach ($asked as $attribute) {
            $option = $options[$attribute['id']] ?? null;
            if (isset($attribute['value']) && self::takes($option, $attribute['value'])) {
                $after[] = $attribute + $option;
            } elseif (isset($attribute['value']) || ($option === null && !isset($before[$attribute['id']]))) {
                // One that the category no longer allows can still be unset.
                throw ItemFailed::because(Reason::INVALID_ATTRIBUTE);
            }
        }
        $after = array_values(self::byId($after));

        return ['field' => 'attributes', 'before' => array_values($before), 'after' => $after];
    }

    /** @param array{choices: list<string>|null}|null $option */
    private static function takes(?array $option, string $value): bool
    {
        return $option !== null && (isset($option['choices'])
            ? in_array($value, $option['choices'], true)
            : preg_match('~^https?://[^\s/?#]\S*$~uD', $value) === 1 && parse_url($value) !== false);
    }
}
