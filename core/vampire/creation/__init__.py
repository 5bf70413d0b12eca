"""Making a starting vampire or ghoul, and measuring any sheet against one."""
