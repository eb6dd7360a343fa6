package dev.redactor.core;

/**
 * What a site chooses about masking.
 *
 * @param strict mask harmless numbers too
 * @param menuKeys how many uncued keys may go through to a phone menu
 */
public record MaskingPolicy(boolean strict, int menuKeys) {
    public static final MaskingPolicy DEFAULT = new MaskingPolicy(false, 0);
}
