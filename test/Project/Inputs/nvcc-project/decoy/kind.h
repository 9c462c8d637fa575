#error Only a guess at the include path would lead here.
