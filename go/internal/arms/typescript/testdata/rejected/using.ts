using nothing = null;
