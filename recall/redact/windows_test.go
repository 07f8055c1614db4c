package redact

import "testing"

func TestPowerShellAndCmdHaveTheirOwnWaysToGiveASecret(t *testing.T) {
	masks(t, join(unguessable, invented[:2]),
		`$Env:DB_PASSWORD='§'; npm start`, `${env:DB_PASSWORD} = "§"`, `$password = "§"`, `set DB_PASSWORD=§&& npm start`, `SET DB_PASSWORD=§ & node a.js`,
		`setx /M DB_PASSWORD "§"`, `[Environment]::SetEnvironmentVariable("DB_PASSWORD", "§", "User")`, `Set-Item -Path Env:DB_PASSWORD -Value "§"`,
		`Set-Item Env:\DB_PASSWORD '§'`, `ConvertTo-SecureString -AsPlainText -Force -String "§"`, `$p = ConvertTo-SecureString '§' -AsPlainText -Force`,
		`"§" | ConvertTo-SecureString -AsPlainText -Force`, `Invoke-Sqlcmd -Username sa -Password "§" -Query x`, `Connect-Thing -Password:'§'`,
		`@{ UserName = 'a'; Password = '§' }`, `cmdkey /generic:host /user:a /pass:§`,
		`schtasks /create /tn a /ru bob /rp § /tr b`, `sc.exe config a obj= bob password= §`, `signtool sign /f a.pfx /p § b.exe`,
		`dotnet user-secrets set "Db:Password" "§"`, `copy "C:\my dir\" D:\ && mysql.exe -u root -p§`, "mysql -u root ´\r\n  -p§ shop", "sqlcmd -U sa ^\r\n  -P §",
		`& "C:\Program Files\MySQL\bin\mysql.exe" -u root -p§`, `C:\tools\redis-cli.exe -a § ping`)
	masks(t, unguessable[2:], `Invoke-RestMethod -Headers @{ Authorization = "Bearer §" }`, `msbuild /p:Password=§ a.sln`)
	masks(t, []string{`Xk9m''Q2vLp8`}, `$env:DB_PASSWORD = '§'; npm start`)
	masks(t, []string{"Xk9m`\"Q2vLp8", "Xk9m`$Q2vLp8", `Xk9m""Q2vLp8`, `Xk9mQ2vLp8\`}, `$env:DB_PASSWORD = "§"; npm start`)
	masks(t, []string{`Xk9m^&Q2vLp8`}, `set DB_PASSWORD=§`)
}

func TestTheirVariablesAndPathsAreNoSecrets(t *testing.T) {
	masks(t, weak, `mysql -u root -p%DB_PASSWORD%`, `set PASSWORD=%1`, `set TOKEN=!SAVED_TOKEN!`, `Connect-Thing -Password $secure`, `$token = $env:GITHUB_TOKEN`,
		`$password = Read-Host -AsSecureString`, `$token = Get-Content C:\keys\token.txt`, `-Password (Read-Host "Password")`,
		`$env:TOKEN_FILE = "C:\keys\a.txt"`, `$plain | ConvertTo-SecureString -AsPlainText`, `Remove-Item Env:\DB_PASSWORD`, `PWD=C:\Users\me\src`)
}
