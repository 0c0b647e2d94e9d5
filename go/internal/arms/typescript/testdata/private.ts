export const secret = "swordfish" as const;
