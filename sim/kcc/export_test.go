package kcc

const MaxRegistrations, MaxContacts = maxRegistrations, maxContacts
