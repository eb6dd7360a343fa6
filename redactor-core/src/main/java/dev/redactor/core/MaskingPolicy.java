package dev.redactor.core;

import dev.redactor.core.dialogue.SiteTypes;

/**
 * What a site chooses about masking.
 *
 * @param strict mask harmless numbers too
 * @param menuKeys how many uncued keys may go through to a phone menu
 */
public record MaskingPolicy(boolean strict, int menuKeys, SiteTypes types) {
    public static final MaskingPolicy DEFAULT = new MaskingPolicy(false, 0);

    public MaskingPolicy(boolean strict, int menuKeys) {
        this(strict, menuKeys, SiteTypes.NONE);
    }
}
